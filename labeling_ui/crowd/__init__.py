"""The pages of studies and surveys, for those who take part and those who run them."""
