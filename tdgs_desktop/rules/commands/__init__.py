"""What a user can do, each as a frozen value that the workspace runs."""
