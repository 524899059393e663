import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A webhook's receiver on loopback. `reply` may be replaced at any time. */
export async function receiver() {
  const self = { url: "", posts: [], reply: (_post) => ({ status: 204 }) };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const post = { path: request.url, headers: request.headers, body, ...JSON.parse(body) };
    const { status = 200, json, headers, hangUp } = await self.reply(post);
    self.posts.push({ ...post, status });
    if (hangUp) response.destroy();
    else response.writeHead(status, headers).end(json && JSON.stringify(json));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  self.url = `http://127.0.0.1:${server.address().port}/hook`;
  return self;
}
