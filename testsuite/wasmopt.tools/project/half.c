int
half (void)
{
  return 21;
}
