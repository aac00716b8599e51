"""Work that the screen does not wait for: slow jobs in a process, and writes on a thread."""
