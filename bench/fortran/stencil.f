C     Heat in a cube, by a seven-point stencil in single precision.
      SUBROUTINE KERNEL(CHECK)
      INTEGER N, I, J, K, ROUND
      PARAMETER (N = 48)
      DOUBLE PRECISION CHECK
      REAL U(N, N, N), V(N, N, N)
      COMMON /WORK/ U, V
      DO 30 K = 1, N
         DO 20 J = 1, N
            DO 10 I = 1, N
               U(I, J, K) = 1 + MOD(I * J + K, 7)
               V(I, J, K) = U(I, J, K)
   10       CONTINUE
   20    CONTINUE
   30 CONTINUE
      DO 40 ROUND = 1, 2000
         CALL SWEEP(N, N, N, 0.125, U, V)
         CALL SWEEP(N, N, N, 0.125, V, U)
         CHECK = CHECK + U(N / 2, 3, N / 3)
   40 CONTINUE
      END

      SUBROUTINE SWEEP(NX, NY, NZ, RATE, U, V)
      INTEGER NX, NY, NZ, I, J, K
      REAL RATE, U(NX, NY, NZ), V(NX, NY, NZ)
      DO 30 K = 2, NZ - 1
         DO 20 J = 2, NY - 1
            DO 10 I = 2, NX - 1
               V(I, J, K) = U(I, J, K) + RATE * (U(I - 1, J, K)
     $            + U(I + 1, J, K) + U(I, J - 1, K) + U(I, J + 1, K)
     $            + U(I, J, K - 1) + U(I, J, K + 1) - 6 * U(I, J, K))
   10       CONTINUE
   20    CONTINUE
   30 CONTINUE
      END
