"""The ways of running the explorer. Only these know of servers, threads and web workers."""
