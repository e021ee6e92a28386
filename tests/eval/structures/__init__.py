"""The parts of the evaluation of speech structure."""
