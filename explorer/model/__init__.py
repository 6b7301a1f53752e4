"""What is solved: gridworlds and typed MDPs, and the arrays that both become."""
