import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import type { TownsfolkClient } from "../src/client/index.ts";
import { address } from "./address.ts";
import { EditorView } from "./editor/editor-view.tsx";
import { client } from "./key.ts";
import { SceneBar } from "./scene-bar.tsx";
import { SceneModel } from "./scene-model.ts";
import { KeyForm } from "./scenes/key-form.tsx";
import { SceneList } from "./scenes/scene-list.tsx";
import { dismissError, Notices } from "./ui/notices.tsx";
import { TopBar } from "./ui/top-bar.tsx";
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
  const model = useMemo(() => new SceneModel(server, id), [server, id]);
  useLayoutEffect(() => () => model.close(), [model]);
  const View = address.value.edit === undefined ? WatchView : EditorView;
  const connection = model.feed.connection.value;

  return (
    <>
      <SceneBar model={model} />
      {connection.message && (
        <p class="banner" role="alert">
          {connection.message} {connection.status === "closed" && <a href="#scenes">Back to the scenes</a>}
        </p>
      )}
      {model.isReady.value ? (
        <View model={model} />
      ) : (
        <main class="waiting">{connection.message ? "" : "Opening the scene…"}</main>
      )}
    </>
  );
}
