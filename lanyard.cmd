@echo off
rem Runs Lanyard from a checkout, building it first if need be. It needs only a JDK, 17 or newer.
setlocal
for %%I in ("%~dp0.") do set "LANYARD_ROOT=%%~fI"
set "LANYARD_APP=%LANYARD_ROOT%\target\app"
set "LANYARD_JAVA="
for %%I in (java.exe) do set "LANYARD_JAVA=%%~$PATH:I"
if defined JAVA_HOME set "LANYARD_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if not exist "%LANYARD_JAVA%" goto nojava

rem These talk to a running server, which half-written code must not prevent.
if "%~1"=="status" if exist "%LANYARD_APP%\built" goto run
if "%~1"=="ctl" if exist "%LANYARD_APP%\built" goto run

rem The compiled copy of Bootstrap.java tells much sooner than its source whether anything has changed.
"%LANYARD_JAVA%" -XX:TieredStopAtLevel=1 -cp "%LANYARD_APP%\launcher" Bootstrap "%LANYARD_ROOT%" "%LANYARD_JAVA%" --check >nul 2>nul
if not errorlevel 1 goto run
"%LANYARD_JAVA%" "%LANYARD_ROOT%\.mvn\Bootstrap.java" "%LANYARD_ROOT%" "%LANYARD_JAVA%" 1>&2
if errorlevel 1 exit /b 1

:run
set "LANYARD_OPTIONS="
if "%~1"=="serve" set LANYARD_OPTIONS="@%LANYARD_ROOT%\.mvn\serve.options"
if "%~1"=="bots" set LANYARD_OPTIONS="@%LANYARD_ROOT%\.mvn\bots.options"
"%LANYARD_JAVA%" "@%LANYARD_ROOT%\.mvn\lanyard.options" %LANYARD_OPTIONS% "-XX:SharedArchiveFile=%LANYARD_APP%\lanyard.jsa" "-Dlanyard.archive=%LANYARD_APP%\lanyard.jsa" "-Dlanyard.games=%LANYARD_APP%\games" -cp "%LANYARD_APP%\lib\*" dev.lanyard.tools.cli.Main %*
exit /b %errorlevel%

:nojava
echo Lanyard found no Java. Install a JDK, 17 or newer, and put it on the PATH or in JAVA_HOME. 1>&2
exit /b 1
