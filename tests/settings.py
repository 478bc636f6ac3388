import os
import tempfile

_folder = tempfile.TemporaryDirectory()
os.environ["MUSTER_DATA_DIR"] = _folder.name

from rpg_site.settings import *  # noqa: E402, F401, F403

STATICFILES_STORAGE = "django.contrib.staticfiles.storage.StaticFilesStorage"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not os.environ.get("DATABASE_URL"):
    # A file, since threads cannot share a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder.name}/test.db"}  # noqa: F405
