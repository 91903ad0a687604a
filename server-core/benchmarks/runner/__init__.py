"""Starts servers, puts them under load and reports. `rows` has the measurements; the rest is what they share."""
