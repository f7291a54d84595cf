"""Kaldi GMM-HMMs, which give the DNN its tree and alignments."""
