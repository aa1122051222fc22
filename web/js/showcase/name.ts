/** The name of the frame on the home page, by which the lab inside knows where it is. */
export const SHOWCASE = "lockstep-showcase";
