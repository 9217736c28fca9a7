// Empty, as it was in Bolt 1.x everywhere but on Windows. Programs still include it.
#pragma once
