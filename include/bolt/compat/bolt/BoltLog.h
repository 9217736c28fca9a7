// Empty, as it was in an ordinary build of Bolt 1.x. Programs still include it.
// To see which path each call takes, set BOLT_DEBUG=trace.
#pragma once
