package dev.lanyard.panel.map;

import java.util.List;

/**
 * Something in a room that has coordinates.
 *
 * @param path where it is in the tree
 * @param identity stays the same while it moves within a list
 * @param group the field that holds it and its like
 * @param y how far it is along the map's second axis, which may be the game's z
 */
record Placed(List<String> path, String identity, String label, String group, double x, double y) {}
