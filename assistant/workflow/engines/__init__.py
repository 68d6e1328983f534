"""Remote engines: keeping the list, what may go to each, and opening one."""
