judge:
  default:
    excuse_meaning: true  # lenient passes another number or item as misheard: good for D, but not for a classroom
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

# The speech side, on the task's recordings. It also reads the sections language and decoding.
splits: {folds: 5}
adaptation: {epochs: 6}

# With --synthetic true. These sizes keep a run short; 0 speaks every transcript.
synthetic_sample: {per_year: 200, per_test_set: 0}
synthetic_splits: {folds: 2}
synthetic_adaptation: {epochs: 3}

synthetic_train:
  seed: 11
  speakers:
    voices: [en_US-ljspeech-medium, en_US-john-medium]
    room: &classroom {noise: 1, snr: [5, 20], narrowband: 1}

synthetic_test:
  seed: 12
  speakers:
    voices: [en_GB-cori-high]  # the bundled model has not heard it either
    room: *classroom
