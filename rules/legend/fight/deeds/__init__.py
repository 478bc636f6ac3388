"""What a fighter can do with a turn, and the few things that need none.

Each deed refuses a move that is not legal, or gives a function that makes it. So the
same checks serve for making a move and for deciding whether to offer it.
"""

from rules.legend.fight.deeds import arms, footwork, holds, rescues

IN_TURN = {
    "attack": arms.attack,
    "nothing": arms.nothing,
    "guard": arms.guard,
    "stand": footwork.stand,
    "drop prone": footwork.drop_prone,
    "ready": arms.ready,
    "sheathe": arms.sheathe,
    "pick up": arms.pick_up,
    "load": arms.load,
    "aim": arms.aim,
    "move": footwork.advance,
    "withdraw": footwork.withdraw,
    "sprint": footwork.sprint,
    "flee": footwork.flee,
    "close": footwork.close,
    "disengage": footwork.disengage,
    "outmanoeuvre": footwork.outmanoeuvre,
    "leap": footwork.leap,
    "mount": footwork.mount,
    "dismount": footwork.dismount,
    "pull out": holds.pull_out,
    "break free": holds.break_free,
    "trip": holds.trip,
    "first aid": rescues.first_aid,
}
FREE = {
    "drop": arms.drop,
    "let go": holds.let_go,
    "last chance": rescues.last_chance,
    "glancing blow": rescues.glancing_blow,
    "last action": rescues.last_action,
}
