# Runs the script named on the command line as a judge would. On Windows only a new thread can have a large stack.
import os
import sys
import threading

LARGEST_STACK = 224 << 20
failures: "list[BaseException]" = []


def run_script() -> None:
    try:
        with open(sys.argv[0], "rb") as file:
            code = compile(file.read(), sys.argv[0], "exec")
        exec(code, {"__name__": "__main__", "__file__": sys.argv[0]})
    except BaseException as failure:
        failures.append(failure)


del sys.argv[0]
# A judge knows no `pause` or `cls`, so there they neither wait nor print.
os.system = lambda command: 0
threading.stack_size(LARGEST_STACK)
thread = threading.Thread(target=run_script)
thread.start()
thread.join()
if failures:
    raise failures[0]
