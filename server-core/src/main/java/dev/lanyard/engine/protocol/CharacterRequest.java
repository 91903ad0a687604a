package dev.lanyard.engine.protocol;

/** Creates a character, chooses one, or both. With both names empty, it only asks for the list. */
public record CharacterRequest(String create, String choose) {}
