<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.lanyard</groupId>
    <artifactId>lanyard</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>lanyard-control-panel</artifactId>
  <description>The JavaFX control panel.</description>

  <dependencies>
    <dependency>
      <groupId>dev.lanyard</groupId>
      <artifactId>lanyard-server-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.openjfx</groupId>
      <artifactId>javafx-controls</artifactId>
      <version>21.0.12</version>
    </dependency>
  </dependencies>
</project>
