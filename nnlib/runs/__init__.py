"""Running the mathematics: training with its settings, stacks, sweeps, traces and checks."""
