@echo off
rem Double-click this on Windows. It finds a Python, and has that call run.
setlocal
title Wordsearch
if not exist "%~dp0run" goto zipped

rem 3.13 comes first, because a newer one may lack the libraries for photos.
echo Looking for Python ...
set python=
call :try "%LocalAppData%\Programs\Python\Python313\python.exe"
call :try py -3.13
call :try py -3.12
call :try py -3.11
call :try py -3.14
call :try python
call :try py -3
if defined python goto found
echo Wordsearch needs Python, and this computer has none that is new enough.
echo.
echo 1. Go to https://www.python.org/downloads/windows/
echo 2. Under Python 3.13, download the "Windows installer (64-bit)", and run it.
echo 3. Double-click Wordsearch.cmd again.
goto failed

:found
%python% "%~dp0run" %*
if %errorlevel%==0 exit /b 0
goto failed

:zipped
echo Wordsearch is still in its ZIP file, or this file was moved out of its folder.
echo Right-click the ZIP file, choose Extract All, and double-click Wordsearch.cmd in the new folder.

:failed
echo.
pause
exit /b 1

rem A Python that is new enough answers 42. A stand-in, such as the Store's, may answer 0.
:try
if defined python exit /b
%* -c "import sys; sys.exit(42 * (sys.version_info >= (3, 11)))" >nul 2>nul <nul
if %errorlevel%==42 set python=%*
exit /b
