import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import type { TownsfolkClient } from "../src/client/index.ts";
import { address } from "./address.ts";
import { EditorView } from "./editor/editor-view.tsx";
import { client } from "./key.ts";
import { SceneBar } from "./scene-bar.tsx";
import { KeyForm } from "./scenes/key-form.tsx";
import { SceneList } from "./scenes/scene-list.tsx";
import { dismissError, Notices } from "./ui/notices.tsx";
import { TopBar } from "./ui/top-bar.tsx";
import { Visit } from "./visit.ts";
import { WatchView } from "./watch/watch-view.tsx";

export function App() {
  const { scene } = address.value;
  const server = client.value;
  useEffect(() => {
    document.title = scene ? `${scene} · Townsfolk` : "Townsfolk inspector";
    return dismissError;
  }, [scene]);

  return (
    <>
      {server && scene ? (
        <ScenePage key={scene} server={server} id={scene} />
      ) : (
        <>
          <TopBar />
          {server ? <SceneList server={server} /> : <KeyForm />}
        </>
      )}
      <Notices />
    </>
  );
}

function ScenePage({ server, id }: { server: TownsfolkClient; id: string }) {
  const visit = useMemo(() => new Visit(server, id), [server, id]);
  useLayoutEffect(() => () => visit.feed.close(), [visit]);
  const View = address.value.edit === undefined ? WatchView : EditorView;
  const link = visit.feed.link.value;

  return (
    <>
      <SceneBar visit={visit} />
      {link.trouble && (
        <p class="banner" role="alert">
          {link.trouble} {link.is === "closed" && <a href="#scenes">Back to the scenes</a>}
        </p>
      )}
      {visit.isReady.value ? (
        <View visit={visit} />
      ) : (
        <main class="waiting">{link.trouble ? "" : "Opening the scene…"}</main>
      )}
    </>
  );
}
