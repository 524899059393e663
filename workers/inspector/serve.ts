import { type Context, Hono } from "hono";
import { files, version } from "./files.generated.js";

const TYPES: Record<string, string> = {
  html: "text/html",
  js: "text/javascript",
  css: "text/css",
  json: "application/json",
  svg: "image/svg+xml",
};

/** The page holds the key, so it may run only its own files, talk only to its own server, and never parse HTML. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join("; ");

const HEADERS = {
  "Content-Security-Policy": POLICY,
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "no-referrer",
  "Cache-Control": "no-cache",
  ETag: `"${version}"`,
};

function serveFile(c: Context, name: string) {
  if (!Object.hasOwn(files, name)) return c.notFound();
  if (c.req.header("If-None-Match")?.includes(HEADERS.ETag)) return c.body(null, 304, HEADERS);
  const type = TYPES[name.slice(name.lastIndexOf(".") + 1)];
  return c.body(files[name] as string, 200, { ...HEADERS, "Content-Type": `${type}; charset=utf-8` });
}

// The page's URLs are relative, so that it works under any prefix; a trailing slash would break them.
const servePage = (c: Context) =>
  new URL(c.req.url).pathname.endsWith("/") ? c.redirect("../inspector") : serveFile(c, "index.html");

/** The inspector's files, which need no key. Mount it at the same place as the API: `app.route("/", inspector)`. */
export const inspector = new Hono()
  .get("/inspector", servePage)
  .get("/inspector/", servePage)
  .get("/inspector/:file", (c) => serveFile(c, c.req.param("file")));
