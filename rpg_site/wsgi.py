"""The application, for a WSGI server such as gunicorn."""

import gc
import os
import sys

from django.core.wsgi import get_wsgi_application

from rules.games import GAMES

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rpg_site.settings")
application = get_wsgi_application()

for game in GAMES.values():
    game.base_book
# A full collection stops every thread, for a time that goes with all that it must scan.
gc.freeze()
# Each query gives up the interpreter. Beside heavy work, a request would then wait the
# default 5 ms to get it back, a dozen times over.
sys.setswitchinterval(0.0002)
