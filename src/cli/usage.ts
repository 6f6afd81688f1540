import { type ParseArgsConfig, parseArgs } from 'node:util';

/** The command was called wrongly. It prints the help and exits with 2. */
export class UsageError extends Error {}

/** Throws a `UsageError` for an option that is unknown, or that lacks its value. */
export function readArguments<const Options extends NonNullable<ParseArgsConfig['options']>>(
  args: readonly string[],
  options: Options,
): ReturnType<typeof parseArgs<{ args: string[]; allowPositionals: true; options: Options }>> {
  try {
    return parseArgs({ args: [...args], allowPositionals: true, options });
  } catch (error) {
    throw error instanceof TypeError ? new UsageError(error.message) : error;
  }
}
