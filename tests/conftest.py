import signal

# A background job inherits "ignore" for Ctrl-C, and would pass it on to the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
