@echo off
rem The console launcher of an installed Lanyard.
setlocal
set "LANYARD_CACHE=%LOCALAPPDATA%\Lanyard\cache\@BUILD@"
if defined LANYARD_HOME set "LANYARD_CACHE=%LANYARD_HOME%\cache\@BUILD@"

rem Only the bots work hard enough in this process to repay the optimising compiler's time and memory.
set "LANYARD_COMPILER=-XX:TieredStopAtLevel=1"
if "%~1"=="bots" set "LANYARD_COMPILER=-XX:+TieredCompilation"
rem The heap in lanyard.options is sized for the panel.
set "LANYARD_HEAP="
if "%~1"=="serve" set "LANYARD_HEAP=-Xms48m -Xmn12m"

rem The first run leaves a copy of the libraries in the cache, with their class archive.
set LANYARD_CLASSES=-cp "%~dp0lib\*"
if exist "%LANYARD_CACHE%\lanyard.jsa" set LANYARD_CLASSES="-XX:SharedArchiveFile=%LANYARD_CACHE%\lanyard.jsa" -cp "%LANYARD_CACHE%\lib\*"

"%~dp0..\runtime\bin\java.exe" "@%~dp0lanyard.options" %LANYARD_COMPILER% %LANYARD_HEAP% "-Dlanyard.games=%~dp0games" %LANYARD_CLASSES% dev.lanyard.tools.cli.Main %*
exit /b %errorlevel%
