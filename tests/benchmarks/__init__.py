"""Speed and memory, each as a ratio to a floor measured in the same run. See docs/performance.md."""
