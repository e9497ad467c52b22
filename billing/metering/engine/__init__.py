"""The arithmetic of reads: which value wins, and how a gap is estimated."""
