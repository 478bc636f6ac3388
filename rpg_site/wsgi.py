"""The application, for a WSGI server such as gunicorn."""

import os
import sys

from django.core.wsgi import get_wsgi_application

from rules.games import GAMES

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rpg_site.settings")
application = get_wsgi_application()

for game in GAMES.values():
    game.base_book
# Each query gives up the interpreter. Beside heavy work, a request would then wait the
# default 5 ms to get it back, a dozen times over.
sys.setswitchinterval(0.0002)
