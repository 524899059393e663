import WebSocket from "ws";
import { TownsfolkClient } from "../../src/client/index.ts";

/** Plays one visit as a page would, with no key: signs in, chats with Hob, and sells the eggs. */
export async function visit(url: string) {
  const post = async (path: string, session = "") =>
    (await fetch(url + path, { method: "POST", headers: { Authorization: `Bearer ${session}` } })).json();
  const { session } = await post("/players");
  const signIn = (): Promise<{ scene: string; token: string; coins: number }> => post("/sign-in", session);
  const { scene, token } = await signIn();

  const farm = new TownsfolkClient({ url, token, WebSocket }).scene(scene);
  const live = farm.live();
  await live.ready;

  /** Resolves to the data that Hob emits, once he has finished. */
  function askHob(kind: string): Promise<unknown> {
    return new Promise((resolve, reject) => {
      let data: unknown;
      const stop = live.on("event", (event) => {
        if (event.type === "emitted") data = event.data;
        if (event.type !== "interrupt.ended") return;
        stop();
        resolve(data);
      });
      farm.agent("hob").offer({ kind }).catch(reject);
    });
  }

  const [said, sold] = [await askHob("Chat"), await askHob("Sell")];
  live.close();
  return { scene, said, sold, signIn };
}
