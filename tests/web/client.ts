// A client with types generated from openapi.yaml reads an answer with no cast. `tsc` checks it.

import createClient from "openapi-fetch";
import type { paths } from "#openapi";

const client = createClient<paths>();

export async function verdictOf(grid: string[]): Promise<string | undefined> {
  const { data, error } = await client.POST("/mine", { body: { grid } });
  if (error) throw new Error(error.detail);
  return data.verdict;
}

export async function countOf(board: string[], k: number): Promise<string | undefined> {
  const { data } = await client.POST("/chessboard", { body: { board, k } });
  return data?.count;
}
