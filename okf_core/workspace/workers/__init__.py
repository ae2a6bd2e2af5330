"""Reading sources in other processes, where a crash or a hang costs one rejection."""
