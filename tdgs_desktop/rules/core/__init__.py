"""What every rule uses: ids, sums, dice, stats, squares, time and refusals."""
