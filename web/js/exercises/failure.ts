/** A failure that the page puts into words, with the message `exercises.<reason>`. */
export class Failure extends Error {
  constructor(readonly reason: "offline" | "stopped" | "died" | "class.unopened" | "error.workbook") {
    super(reason);
  }
}
