"""The additive model: a person adds up what they mind, and says yes while the sum is low."""
