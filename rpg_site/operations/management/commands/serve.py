import signal
import sys
import threading
import time
from argparse import ArgumentParser
from typing import Any

import waitress
from django.conf import settings
from django.core.management.base import BaseCommand
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection

from characters import turns
from rpg_site.operations import addresses, upkeep
from rules.errors import Refusal
from rules.values import Whole

DAY = 24 * 3600
THREADS = 2 * turns.PLACES


def _tidy_daily() -> None:
    while True:
        try:
            upkeep.tidy()
        except Exception:
            upkeep.log.exception("The daily tidying failed")
        connection.close()
        time.sleep(DAY)


class Command(BaseCommand):
    help = "Migrates, and serves Muster."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", default="8000")

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = options["host"], Whole(0, 65535).read(str(options["port"]))
        upkeep.prepare()
        connection.close()
        try:
            server: Any = waitress.create_server(
                get_internal_wsgi_application(),
                host=host,
                port=port,
                threads=THREADS,
                connection_limit=900,
                asyncore_use_poll=True,
                clear_untrusted_proxy_headers=False,
                ident="Muster",
                # Far over our own limit, so that an excess gets our explanation.
                max_request_body_size=20 * settings.MUSTER_REQUEST_BYTES,
            )
        except (OSError, ValueError) as error:
            raise Refusal(
                f"Muster cannot listen on {host}:{port}: {error}. Try another --host or"
                " --port."
            )
        threading.Thread(target=_tidy_daily, daemon=True).start()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        address = f"[{host}]" if ":" in host else host
        upkeep.log.info(
            "Muster is at http://%s:%s/ with its data in %s",
            address,
            getattr(server, "effective_port", port),
            settings.DATA_DIR,
        )
        reachable = addresses.for_phones(host, getattr(server, "effective_port", port))
        if reachable:
            known = [settings.MUSTER_URL] if settings.MUSTER_URL else reachable
            print(addresses.announcement(known), file=sys.stderr, flush=True)
        server.run()
