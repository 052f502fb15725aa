"""Times grundy beside other programs, and writes the manual's tables."""
