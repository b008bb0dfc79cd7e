"""What each level pays, and what a collector gets for a budget."""

from .curves import MEAN_REWARD, payouts, reward_tiers

__all__ = ["MEAN_REWARD", "payouts", "reward_tiers"]
