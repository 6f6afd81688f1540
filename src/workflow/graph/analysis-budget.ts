class TooMuchWork extends Error {}

/** Bounds an analysis. Ordinary graphs take near-linear work; contrived ones must not hang a tab. */
export class AnalysisBudget {
  constructor(private left: number) {}

  spend(steps = 1): void {
    this.left -= steps;
    if (this.left < 0) throw new TooMuchWork();
  }
}

/** The job's result, or undefined if it needs more than `steps`. */
export function within<T>(steps: number, job: (budget: AnalysisBudget) => T): T | undefined {
  try {
    return job(new AnalysisBudget(steps));
  } catch (error) {
    if (error instanceof TooMuchWork) return undefined;
    throw error;
  }
}
