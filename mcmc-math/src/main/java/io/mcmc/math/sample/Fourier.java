package io.mcmc.math.sample;

import java.util.Arrays;

/** Sums of lagged products, and convolutions, by the fast Fourier transform. */
public final class Fourier {
    private final int size;
    private final double[] cosines;
    private final double[] sines;

    private Fourier(int size) {
        this.size = size;
        cosines = new double[size / 2];
        sines = new double[size / 2];
        for (int i = 0; i < size / 2; i++) {
            cosines[i] = Math.cos(2 * Math.PI * i / size);
            sines[i] = Math.sin(2 * Math.PI * i / size);
        }
    }

    /** For every lag t below the length, the sum of x[i] x[i + t] over the series that lie end to end in the array. */
    public static double[] laggedProducts(double[] values, int count, int length) {
        int size = Integer.highestOneBit(2 * length - 1) << 1;
        Fourier fourier = new Fourier(size);
        double[] power = new double[size];
        // Two series travel as one complex series: the real part of its autocorrelation is the sum of theirs.
        for (int s = 0; s < count; s += 2) {
            double[] real = new double[size];
            double[] imaginary = new double[size];
            System.arraycopy(values, s * length, real, 0, length);
            if (s + 1 < count) {
                System.arraycopy(values, (s + 1) * length, imaginary, 0, length);
            }
            fourier.transform(real, imaginary);
            for (int i = 0; i < size; i++) {
                power[fourier.reversed(i)] += (real[i] * real[i] + imaginary[i] * imaginary[i]) / size;
            }
        }
        fourier.transform(power, new double[size]);
        double[] products = new double[length];
        for (int lag = 0; lag < length; lag++) {
            products[lag] = power[fourier.reversed(lag)];
        }
        return products;
    }

    /** The leading terms of the convolution of two series of one length and like size, as many as each has. */
    public static double[] convolve(double[] first, double[] second) {
        int size = Integer.highestOneBit(2 * first.length - 1) << 1;
        Fourier fourier = new Fourier(size);
        double[] real = Arrays.copyOf(first, size);
        double[] imaginary = Arrays.copyOf(second, size);
        fourier.transform(real, imaginary);
        // The convolution of first + i second with itself has twice the wanted one as its imaginary part.
        double[] squareReal = new double[size];
        double[] squareImaginary = new double[size];
        for (int i = 0; i < size; i++) {
            int at = fourier.reversed(i);
            squareReal[i] = real[at] * real[at] - imaginary[at] * imaginary[at];
            squareImaginary[i] = 2 * real[at] * imaginary[at];
        }
        fourier.transform(squareReal, squareImaginary);
        double[] terms = new double[first.length];
        for (int i = 0; i < terms.length; i++) {
            terms[i] = squareImaginary[fourier.reversed((size - i) % size)] / (2.0 * size);
        }
        return terms;
    }

    private int reversed(int index) {
        return Integer.reverse(index) >>> (Integer.numberOfLeadingZeros(size) + 1);
    }

    /** Decimation in frequency, in place. Frequency i is left at {@code reversed(i)}. */
    private void transform(double[] real, double[] imaginary) {
        for (int half = size / 2, stride = 1; half >= 1; half /= 2, stride *= 2) {
            for (int start = 0; start < size; start += 2 * half) {
                for (int j = 0; j < half; j++) {
                    int a = start + j;
                    int b = a + half;
                    double re = real[a] - real[b];
                    double im = imaginary[a] - imaginary[b];
                    real[a] += real[b];
                    imaginary[a] += imaginary[b];
                    real[b] = re * cosines[j * stride] + im * sines[j * stride];
                    imaginary[b] = im * cosines[j * stride] - re * sines[j * stride];
                }
            }
        }
    }
}
