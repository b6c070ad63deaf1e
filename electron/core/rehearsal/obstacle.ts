/** Why a call cannot be rehearsed. Its message follows "This call cannot be rehearsed: ". */
export class Obstacle extends Error {}
