judge:
  ensemble:
    top: 2          # hypotheses to choose from, where a recogniser gives several
    balanced: 0.5   # the paper's thresholds
    lenient: 0.35
  rules:
    system: 3
    population: 100
    generations: 1000
    crossover: 0.7
    mutation: 0.3
    # The search ends right on its floor, so with the paper's 0.25 new speakers often fall below it.
    # This applies to the stored judge. The paper's table always uses 0.25.
    irej_floor: 0.3
