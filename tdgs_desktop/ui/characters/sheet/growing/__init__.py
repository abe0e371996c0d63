"""The parts of a sheet that plan and spend: the goal, the shop and the comparison of weapons."""
