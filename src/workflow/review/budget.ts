/** A search of the graph for a review stops after this many steps, so that a huge workflow is still checked quickly. */
export const SEARCH_STEPS = 2_000_000;
