@echo off
rem Starts an installed mcmc on Windows.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -cp "%~dp0..\lib\*" --add-modules jdk.incubator.vector -XX:+UseParallelGC -XX:FreqInlineSize=80 -XX:InlineSmallCode=800 -XX:MaxRAMPercentage=75 -Djava.awt.headless=true "-Dmcmc.home=%~dp0.." %JAVA_OPTS% io.mcmc.cli.Main %*
exit /b %ERRORLEVEL%
