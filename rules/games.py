"""The games that Muster knows."""

from rules.dnet.game import DragonNet
from rules.game import Game
from rules.legend.game import Legend

GAMES: dict[str, Game] = {game.key: game for game in (Legend(), DragonNet())}
