import random


class Dice:
    def choose(self, game):
        return random.choice(sorted(game.legal_actions()))


BOTS = {"dice": Dice}
