import fs from 'node:fs'
import { createRequire } from 'node:module'
import type { DocumentNode, GraphQLFieldResolver, GraphQLSchema } from 'graphql'
import { graphRoot } from './graph.ts'
import { type ApiRequest, Rejection, type Reply } from './http.ts'
import type { Site } from './site.ts'

const require = createRequire(import.meta.url)

let loaded: { graphql: typeof import('graphql'); schema: GraphQLSchema } | undefined

/** Builds GitHub's schema once a process. */
export function loadSchema() {
  if (loaded) return loaded
  const graphql: typeof import('graphql') = require('graphql')
  // The package's entry point would parse the schema twice, and it exports no other path.
  const file = new URL('../../../node_modules/@octokit/graphql-schema/schema.json', import.meta.url)
  const json = JSON.parse(fs.readFileSync(file, 'utf8'))
  return (loaded = { graphql, schema: graphql.buildClientSchema(json.data ?? json, { assumeValid: true }) })
}

/** A field that the loopback lacks is an error, so that it never passes for a null from GitHub. */
const fieldResolver: GraphQLFieldResolver<any, unknown> = (source, args, _context, { fieldName, parentType }) => {
  if (!(fieldName in source)) throw new Error(`The loopback GitHub has no ${parentType.name}.${fieldName}`)
  return typeof source[fieldName] === 'function' ? source[fieldName](args) : source[fieldName]
}

/** Validating takes longer than running, so each query is validated once. */
const validQueries = new Map<string, DocumentNode>()

/** Validates the query against GitHub's schema and runs it. */
export function answerGraphql(site: Site, { body, operation }: ApiRequest): Reply {
  const { graphql, schema } = loadSchema()
  const source = String(body?.query)
  const query = { schema, variableValues: body?.variables, rootValue: graphRoot(site), fieldResolver }
  const document = validQueries.get(source)
  const { data, errors } = document
    ? graphql.executeSync({ ...query, document })
    : graphql.graphqlSync({ ...query, source })
  if (!document && data) validQueries.set(source, graphql.parse(source))
  const reported = errors?.map(({ message, path, originalError: cause }) => {
    if (cause instanceof Rejection)
      return { type: cause.reply.status === 403 ? 'FORBIDDEN' : 'NOT_FOUND', message, path }
    site.violations.push(`${operation}: ${message}`)
    return { message, path, extensions: { code: 'invalidQuery' } }
  })
  return { status: 200, body: { data, errors: reported } }
}
