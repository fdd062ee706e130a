void print_kind (void);

int
main (void)
{
  print_kind ();
}
