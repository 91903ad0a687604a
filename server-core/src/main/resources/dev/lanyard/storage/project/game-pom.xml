<?xml version="1.0" encoding="UTF-8"?>
<!-- For IDEs and "mvn test". Lanyard compiles the game without it: put the game's libraries in lib/, not here. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.lanyard.local</groupId>
    <artifactId>game-parent</artifactId>
    <version>1</version>
    <relativePath>.lanyard/pom.xml</relativePath>
  </parent>

  <groupId>mygame</groupId>
  <artifactId>@NAME@</artifactId>
  <version>1.0</version>
</project>
