"""Cranium Rats, by Guy Shalev: three Aspects fight over each of three lives."""
