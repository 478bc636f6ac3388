"""The application, for a WSGI server such as gunicorn."""

import gc
import os

from django.core.wsgi import get_wsgi_application

from rules.games import GAMES

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rpg_site.settings")
application = get_wsgi_application()

# A request makes many short-lived objects and few cycles. Collect less often, and
# never walk the rulebooks and modules that stay for good.
for game in GAMES.values():
    game.base_book
gc.freeze()
gc.set_threshold(20_000)
