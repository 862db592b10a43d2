import sys
import webbrowser
from contextlib import suppress

from tools.pocket.serving import file_server
from tools.pocket.site import SITE, build_site

#: The browser keeps games by address, so this must not change from one run to the next.
PORT = 8642

build_site()
print(f"The pocket edition is in {SITE}.")
if sys.argv[1:] == ["run"]:
    try:
        server = file_server(SITE, PORT)
    except OSError as error:
        sys.exit(f"Port {PORT} cannot be used ({error.strerror}). Is it running already?")
    address = f"http://127.0.0.1:{PORT}/"
    print(f"It is at {address} until you press Ctrl-C.", flush=True)
    webbrowser.open(address)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
