<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.lanyard</groupId>
    <artifactId>lanyard</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>lanyard-examples</artifactId>
  <description>The bundled games. They compile against the API alone and load as a user's game does.</description>
  <packaging>pom</packaging>

  <modules>
    <module>arena</module>
    <module>starter</module>
    <module>chat</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>dev.lanyard</groupId>
      <artifactId>lanyard-shared</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.lanyard</groupId>
      <artifactId>lanyard-server-core</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.lanyard</groupId>
      <artifactId>lanyard-server-core</artifactId>
      <version>${project.version}</version>
      <classifier>tests</classifier>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <resources>
      <resource>
        <directory>web</directory>
        <targetPath>web</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <outputDirectory>${app.dir}/games</outputDirectory>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>protobuf</id>
      <activation>
        <file>
          <exists>${basedir}/src/main/proto</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>io.github.ascopes</groupId>
            <artifactId>protobuf-maven-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>generate</goal>
                </goals>
                <configuration>
                  <sourceDirectories>
                    <sourceDirectory>${project.basedir}/src/main/proto</sourceDirectory>
                  </sourceDirectories>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
