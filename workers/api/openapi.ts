import { z } from "zod";
import { ProblemDetails } from "../../schemas/http.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import { type Operation, statusOf } from "./route.ts";

type JsonSchema = z.core.JSONSchema.JSONSchema;

export const jsonSchemaOf = (schema: z.ZodType) => z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });

const header = (name: string, description: string, more?: JsonSchema) => ({
  name,
  in: "header",
  description,
  schema: { type: "string", ...more },
});

const IDEMPOTENCY_KEY = header("Idempotency-Key", "For 24 hours a repeat gets the first answer and has no effect.", {
  maxLength: HOST_LIMITS.idempotencyKeyLength,
});
const IF_MATCH = header("If-Match", "The ETag of the world that was edited.");

const SECURITY_SCHEMES = {
  key: { type: "http", scheme: "bearer" },
  token: { type: "http", scheme: "bearer", bearerFormat: "JWT" },
};

export function openApiDocument(operations: Operation[]) {
  const components: Record<string, unknown> = {};

  /** Moves named schemas to the components. The wrapping object makes zod emit even the outermost one as a `$ref`. */
  function describe(schema: z.ZodType): JsonSchema {
    const text = JSON.stringify(jsonSchemaOf(z.object({ schema })));
    const { $defs, properties } = JSON.parse(text.replaceAll('"#/$defs/', '"#/components/schemas/'));
    Object.assign(components, $defs);
    return properties.schema;
  }

  const problem = { "application/problem+json": { schema: describe(ProblemDetails) } };
  const paths: Record<string, Record<string, unknown>> = {};
  for (const operation of operations) {
    const { name, method, summary, query, body, document, answer, creates, scope, isOpen } = operation;
    const success = answer && { content: content(describe(answer), name.startsWith("getWorld")) };
    const path = operation.path.replace(/:(\w+)/g, "{$1}");
    const bringsWorld = document === "world" || document === "ownAgent";
    paths[path] ??= {};
    paths[path][method.toLowerCase()] = {
      operationId: name,
      summary,
      ...(isOpen && { security: [] }),
      ...(scope && { security: [{ key: [] }, { token: [scope] }] }),
      parameters: [
        ...pathParameters(operation.path),
        ...(query ? queryParameters(describe(query)) : []),
        ...(method === "GET" || /^create(Token|Ticket)/.test(name) ? [] : [IDEMPOTENCY_KEY]),
        ...(bringsWorld ? [IF_MATCH] : []),
      ],
      requestBody: body && {
        required: !body.safeParse(undefined).success,
        content: content(describe(body), bringsWorld),
      },
      responses: {
        [statusOf(operation)]: { description: "Done.", ...success },
        ...(creates && { 201: { description: "Created.", ...success } }),
        default: { description: "Refused; nothing has changed.", content: problem },
      },
    };
  }

  return {
    openapi: "3.1.0",
    info: { title: "Townsfolk", version: "1", description: "Persistent NPCs for web games." },
    security: [{ key: [] }],
    paths,
    components: { securitySchemes: SECURITY_SCHEMES, schemas: components },
  };
}

const content = (schema: JsonSchema, mayBeYaml: boolean) => ({
  "application/json": { schema },
  ...(mayBeYaml && { "application/yaml": { schema } }),
});

const pathParameters = (path: string) =>
  [...path.matchAll(/:(\w+)/g)].map(([, name]) => ({ name, in: "path", required: true, schema: { type: "string" } }));

const queryParameters = ({ properties = {}, required = [] }: JsonSchema) =>
  Object.entries(properties).map(([name, schema]) => ({
    name,
    in: "query",
    required: required.includes(name),
    explode: false,
    schema,
  }));
